"""A program that turns a Vega-Lite chart into "svg", or an SVG image into "png". `conversion.py` runs it."""

import sys

if __name__ == "__main__":
    import vl_convert

    source = sys.stdin.buffer.read().decode()
    if sys.argv[1] == "svg":
        sys.stdout.buffer.write(vl_convert.vegalite_to_svg(source, allowed_base_urls=[]).encode())
    else:
        sys.stdout.buffer.write(vl_convert.svg_to_png(source, scale=2.5))
