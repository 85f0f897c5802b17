"""Draws the picture on the installer's last page, from ICON.png into BANNER.bmp. Run by a Python that has Pillow."""

import sys

from PIL import Image

# Twice the size of NSIS's panel, for sharp screens.
WIDTH, HEIGHT = 328, 628

icon = Image.open(sys.argv[1])
banner = Image.new("RGB", (WIDTH, HEIGHT), "#eeedfb")
banner.paste(icon, ((WIDTH - icon.width) // 2, HEIGHT // 6), icon)
banner.save(sys.argv[2])
