"""Parameters that several subjects share."""

from typing import Annotated

from fastapi import Query

from taxoweave_gateway.api.paging import Paging

Paged = Annotated[Paging, Query()]
