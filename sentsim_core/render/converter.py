"""A program that reads a Vega-Lite chart, and writes it as "svg" or "png". `conversion.py` runs it."""

import sys

if __name__ == "__main__":
    import vl_convert

    if sys.argv[1] == "svg":
        sys.stdout.buffer.write(vl_convert.vegalite_to_svg(sys.stdin.read(), allowed_base_urls=[]).encode())
    else:
        sys.stdout.buffer.write(vl_convert.vegalite_to_png(sys.stdin.read(), scale=2.5, allowed_base_urls=[]))
