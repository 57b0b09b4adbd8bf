from ..lens.shared import shared_rain, still  # noqa: F401 - fixtures
