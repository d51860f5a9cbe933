"""Names for rows and for content."""

import hashlib
import uuid
from typing import Annotated

from pydantic import StringConstraints
from pydantic_core import to_json

# A client names what it creates, so that a request sent twice is recognised.
ClientId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{8,64}$")]


def new_id() -> str:
    return uuid.uuid4().hex


def digest(*parts: object) -> str:
    """Nulls are left out, so that a model can gain an optional field and keep the digests already stored."""
    return hashlib.sha256(to_json(parts, exclude_none=True)).hexdigest()[:32]
