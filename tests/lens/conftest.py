import pytest

from .. import glhost, surfaces
from .shared import shared_rain, still  # noqa: F401 - fixtures


@pytest.fixture(params=["gl", "surface"])
def rained_on(request):
    """Either renderer, as a function from a picture and a rain to the wet picture."""
    if request.param == "surface":
        return surfaces.rained_on
    request.getfixturevalue("gl")
    return glhost.rained_on
