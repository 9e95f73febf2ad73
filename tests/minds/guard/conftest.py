import pytest


@pytest.fixture(params=["grid", "level"])
def kind(request):
    return request.param


@pytest.fixture(params=["viewpoints", "thorough"])
def search(request):
    return request.param
