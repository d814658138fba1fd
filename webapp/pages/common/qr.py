"""QR codes, for an address that people in one room can take from a screen."""

import io

import segno
from markupsafe import Markup


def qr_svg(text: str) -> Markup:
    """Draw text as an `<svg class="qr">` that fills its box, for a page or a file of its own.

    It takes several milliseconds, so keep it off the path of a move.
    """
    drawn = io.BytesIO()
    segno.make_qr(text).save(
        drawn, kind="svg", xmldecl=False, omitsize=True, light="#fff", svgclass="qr", lineclass=None
    )
    return Markup(drawn.getvalue().decode())
