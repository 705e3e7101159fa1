"""What the routes share."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query, Request

from suchas.web.arranger import Arranger
from suchas.web.guard import Access

LARGEST_ID = 1 << 53


@dataclass
class Context:
    database: Path
    access: Access
    author: str
    arranger: Arranger
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Reading = Annotated[Context, Depends(_context)]


async def _turn(context: Reading) -> AsyncIterator[Context]:
    """Writers queue here, not in threads: while a build holds the database, pages must still find a thread."""
    async with context.turn:
        yield context


Writing = Annotated[Context, Depends(_turn, scope="function")]
Offset = Annotated[int, Query(ge=0, le=LARGEST_ID)]
Limit = Annotated[int, Query(ge=1, le=500)]
Text = Annotated[str, Query(max_length=500)]
