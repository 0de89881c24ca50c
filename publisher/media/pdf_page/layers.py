"""Which of a PDF's layers are hidden when it is opened."""

from typing import Any

from publisher.media.pdf_page.streams import Streams, as_list, entry


class Layers:
    def __init__(self, catalog: Any, streams: Streams) -> None:
        self.streams = streams
        properties = entry(catalog, "/OCProperties")
        default = entry(properties, "/D")
        off = as_list(entry(default, "/OFF"))
        if entry(default, "/BaseState") == "/OFF":
            off += as_list(entry(properties, "/OCGs"))
        # pypdf reads each object once, so one is known by its identity.
        self._off = set(map(id, off)) - set(map(id, as_list(entry(default, "/ON"))))
        automatic = [rule for rule in as_list(entry(default, "/AS")) if entry(rule, "/Event") == "/View"]
        self._automatic = {id(layer) for rule in automatic for layer in as_list(entry(rule, "/OCGs"))}
        self.has_conditional = False  # whether one that the page uses may show otherwise in another viewer, or on paper

    def is_hidden(self, layer: Any) -> bool:
        if entry(layer, "/Type") != "/OCMD":
            return self._is_off(layer)
        if expression := entry(layer, "/VE"):
            return not self._holds(expression)
        are_on = [self._holds(one) for one in as_list(entry(layer, "/OCGs"))]
        policies = {"/AllOn": all(are_on), "/AnyOff": not all(are_on), "/AllOff": not any(are_on)}
        return bool(are_on) and not policies.get(entry(layer, "/P"), any(are_on))

    def _is_off(self, layer: Any) -> bool:
        """A layer's own usage may overrule the file's list. Where viewers differ on that, it is hidden."""
        usage, is_listed_off = entry(layer, "/Usage"), id(layer) in self._off
        on_screen = entry(entry(usage, "/View"), "/ViewState")
        is_automatic = on_screen is not None and id(layer) in self._automatic
        is_off = on_screen == "/OFF" or (is_listed_off and not is_automatic)
        states = {on_screen, entry(entry(usage, "/Print"), "/PrintState")} - {None}
        if not is_automatic:
            states.add("/OFF" if is_listed_off else "/ON")
        depends_on_the_reader = any(entry(usage, key) is not None for key in ("/Zoom", "/Language", "/User"))
        self.has_conditional |= len(states) > 1 or depends_on_the_reader
        return is_off

    def _holds(self, expression: Any) -> bool:
        self.streams.spend(1)
        if not isinstance(expression, list):
            return not self._is_off(expression)
        operator, *operands = as_list(expression)
        results = [self._holds(operand) for operand in operands]
        return {"/And": all(results), "/Or": any(results)}.get(operator, not any(results))
