"""Practice deals that meet a lesson's conditions."""
