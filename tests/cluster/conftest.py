import pytest

from tests.support.cluster import Cluster


@pytest.fixture
def cluster(tmp_path, postgres_url):
    with Cluster(tmp_path, postgres_url, takeover_seconds=3) as running:
        yield running
