"""Rooms: seats, a host and turns around a shared game. No Flask, no storage and no clock."""
