"""`fairdeal indices` and `fairdeal simulate`.

`webapp.counting` is imported inside functions, so that other commands start without NumPy.
"""
