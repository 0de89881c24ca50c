"""Redraws every reference picture: `python -m tests.layout.drawn.redraw`. Look at each that changes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.layout.drawn import pictures
from tests.layout.drawn.specimens import specimens


def main():
    wanted = {pictures.REFERENCES / f"{name}.png": specimen for name, specimen in specimens().items()}
    for path in sorted(set(pictures.REFERENCES.glob("*.png")) - set(wanted)):
        path.unlink()
        print(f"Removed {path.name}")
    for path, specimen in wanted.items():
        before = path.read_bytes() if path.exists() else None
        with TemporaryDirectory() as folder:
            pictures.save(specimen.draw(Path(folder, "game")), path)
        if path.read_bytes() != before:
            print(f"Redrew {path.name}")


if __name__ == "__main__":
    main()
