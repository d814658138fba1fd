"""The LIN files and handviewer links of Bridge Base Online (BBO)."""
