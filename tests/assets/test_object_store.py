"""Files in S3, against a stand-in that knows four of its calls."""

import pytest

from greenlight.assets import storage
from tests.support.files import clip
from tests.support.servers import studio_in_thread
from tests.support.standin import Exchange, StandIn


class _Exchange(Exchange):
    def do_PUT(self):
        self.server.headers.append(self.headers)
        self.server.objects[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
        self.respond(200)

    def do_DELETE(self):
        self.server.objects.pop(self.path, None)
        self.respond(204)

    def do_HEAD(self):
        self.send_response(200 if self.path in self.server.objects else 404)
        self.send_header("Content-Length", len(self.server.objects.get(self.path, b"")))
        self.send_header("ETag", '"1"')
        self.end_headers()

    def do_GET(self):
        if (data := self.server.objects.get(self.path)) is None:
            return self.respond(404)
        first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
        self.server.bytes_read += last + 1 - first
        return self.respond(206, data[first : last + 1], f"bytes {first}-{last}/{len(data)}")

    def respond(self, status, body=b"", content_range=""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "Content-Range": content_range, "ETag": '"1"'}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Bucket(StandIn):
    def __init__(self):
        super().__init__()
        self.RequestHandlerClass, self.objects, self.bytes_read = _Exchange, {}, 0
        self.settings = {
            "storage_url": "s3://bucket/studio",
            "storage_endpoint": self.url,
            "storage_access_key_id": "our-id",
            "storage_secret_access_key": "our-secret",
        }


@pytest.fixture
def bucket():
    with Bucket() as standin:
        yield standin


def test_a_byte_range_reads_only_those_bytes_and_a_missing_file_is_not_found(home, bucket, monkeypatch):
    monkeypatch.setattr(storage, "PIECE_BYTES", 300)
    with studio_in_thread(home, **bucket.settings) as studio:
        size = len(data := clip(1))
        path = f"/assets/{studio.upload(data, 'a.mp4')}/original"
        for wanted, status, named, body in [
            ("bytes=0-1", 206, f"bytes 0-1/{size}", data[:2]),
            ("bytes=7-999", 206, f"bytes 7-999/{size}", data[7:1000]),
            ("bytes=1000-", 206, f"bytes 1000-{size - 1}/{size}", data[1000:]),
            ("bytes=-10", 206, f"bytes {size - 10}-{size - 1}/{size}", data[-10:]),
            (f"bytes={size}-", 416, f"bytes */{size}", b""),
            ("pages=1", 200, None, data),
        ]:
            bucket.bytes_read = 0
            answer = studio.get(path, headers={"Range": wanted})
            assert (answer.status_code, answer.headers.get("Content-Range"), answer.content) == (status, named, body)
            assert bucket.bytes_read == len(body)
        bucket.objects.clear()
        assert studio.get(path).json()["code"] == "not_found"


def test_the_machines_own_aws_variables_are_not_used(home, bucket, monkeypatch):
    with Bucket() as other:
        monkeypatch.setenv("AWS_ENDPOINT_URL_S3", other.url)
        monkeypatch.setenv("AWS_SESSION_TOKEN", "theirs")
        with studio_in_thread(home, **bucket.settings):
            [headers] = bucket.headers
    assert ("Credential=our-id/" in headers["Authorization"], headers["X-Amz-Security-Token"]) == (True, None)
