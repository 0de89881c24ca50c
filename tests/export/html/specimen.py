"""A book with one of everything, and ways to read its editions."""

import io
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

from PIL import Image

from publisher import load_game, load_manuscript, render_book
from publisher.export.pdf.objects import ObjectStore
from tests.media.vectors import LEFT_RED, one_page
from tests.support import write_files

HOSTILE = """</style></script><img src=x onerror=alert(1)> ]]> &amp; "><b>"""
TEXT = """\
# Tides

The *water* leaves at **dusk**,[^1] ~~never~~ x^2^ ★ and [the wrecks](#wrecks) show ![a gull](../art/gull.png){.icon}.
See [the almanac](<https://example.org/a b|c?é=%#x#y>), [nowhere](http://-/) or [write](mailto:a@example.org).

[^1]: Later in winter.

3. Wade out
   - slowly
4. Wade back

- [x] Rope
- [ ] Lamp

Neap
: A tide that hardly bothers.

```
 a  <b> & c
```

> [!tip] Mind the sand
> It gives way.

::: statblock Mud crab
**Claws.** It pinches twice.
:::

---

![The bay](../art/bay.svg "A chart of the bay"){.left width=30%}

Charts are old and the sand has moved since anybody drew one.

![A flag](../art/flag.pdf){width=20mm}

## Wrecks

**Cargo**

| 2d6 | Found |
|---|---|
| 2-6 | Wet wool |
| 7 | - Salt<br>- Tar |
| 8+ | A bell |

| Boat | Said of it |
|---|---|
| Coracle | It spins. |
| Wherry | It leaks. |
"""
BAY = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" onload="alert(1)"><script>alert(2)</script>
<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
<radialGradient id="r"><stop stop-color="white"/><stop offset="1" stop-color="green"/></radialGradient>
<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse"><rect width="5" height="10"/></pattern>
<clipPath id="c"><circle cx="75" cy="25" r="20"/></clipPath>
<mask id="m"><rect x="50" y="50" width="25" height="50" fill="white"/></mask>
<rect width="50" height="50" fill="url(#g)"/><rect x="50" width="50" height="50" fill="url(#r)" clip-path="url(#c)"/>
<rect y="50" width="50" height="50" fill="url(#p)"/>
<rect x="50" y="50" width="50" height="50" fill="teal" mask="url(#m)"/>
<path id="w" d="M5 60q20-20 40 0t40 0c5 5 0 20-9 9z"
 fill="none" stroke="orange" stroke-width="4" stroke-dasharray="9 3"/>
<use href="#w" y="20" opacity=".5"/><image href="gull.png" x="80" y="80" width="20" height="20"/>
<circle cx="50" cy="25" r="12" fill="yellow" style="mix-blend-mode: multiply"/></svg>"""


def png(size=(40, 40), colour="navy"):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def specimen(manifest="title: Salt Marsh\nsubtitle: Low water\nbook: {covers: yes, credits: Drawn by us.}"):
    files = {
        "game.yaml": manifest,
        "book/9-tides.md": TEXT,
        "art/gull.png": png(),
        "art/bay.svg": BAY,
        "art/flag.pdf": one_page(ObjectStore(), LEFT_RED, ""),
    }
    return load_game(write_files("marsh", files))


def manuscript(text, **about):
    return load_manuscript(write_files("work", {"rules.md": text}) / "rules.md", **about)


def web_page(game):
    return render_book(game, format="html").data.decode()


def files_of(epub):
    with zipfile.ZipFile(io.BytesIO(epub)) as archive:
        return {name.removeprefix("book/"): archive.read(name) for name in archive.namelist()}


def spine_of(epub):
    files = files_of(epub)
    order = ElementTree.fromstring(files["package.opf"]).iterfind(".//{*}itemref")
    return [files[item.get("idref")].decode() for item in order]


class Reading(HTMLParser):
    """Every element, and the text inside `within` but for what has one of the classes `without`."""

    def __init__(self, markup, within="body", without=()):
        super().__init__()
        self.elements, self.text, self._open, self._within, self._without = [], "", [], within, set(without)
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._open.append((tag, set(dict(attrs).get("class", "").split())))

    def handle_endtag(self, tag):
        assert self._open.pop()[0] == tag

    def handle_data(self, data):
        if self._open and self._open[-1][0] == "script":
            return
        if any(tag == self._within for tag, _ in self._open) and not any(
            self._without & classes for _, classes in self._open
        ):
            self.text += data
