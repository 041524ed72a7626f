"""Reads and expands one drawing with the libraries alone, in a new interpreter, for `cad_import`.

Prints the CPU seconds without and with starting Python and loading the libraries. It loads nothing else.
"""

import sys
import time


def main(drawing: str, converted: str) -> None:
    """ezdwg expands no blocks itself, so its way is to hand the drawing to ezdxf."""
    import ezdxf
    from ezdxf.disassemble import recursive_decompose

    if is_dwg := drawing.lower().endswith(".dwg"):
        import ezdwg

    loaded = time.process_time()
    try:
        if is_dwg:
            ezdwg.to_dxf(drawing, converted)
    except ezdxf.DXFError:
        print("The conversion below failed midway, so the libraries' time is too short.", file=sys.stderr)
    else:
        for _ in recursive_decompose(ezdxf.readfile(converted if is_dwg else drawing).modelspace()):
            pass
    ended = time.process_time()
    print(ended - loaded, ended)


if __name__ == "__main__":
    main(*sys.argv[1:])
