"""Finds out who is asking, and refuses them before the body is read if they may not."""

import asyncio
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy.exc import OperationalError
from starlette.types import ASGIApp, Receive, Scope, Send

from taxoweave_gateway.access.policy import needed_role
from taxoweave_gateway.access.repository import Keys
from taxoweave_gateway.access.schemas import Role, User
from taxoweave_shared.platform.http.problems import database_failed, problem
from taxoweave_shared.platform.http.token import bearer, unauthorized

COOKIE = "taxoweave_session"
LOCAL = User(name="local", role=Role.ADMIN, signed_in=False)


class CheckAccess:
    def __init__(self, app: ASGIApp, keys: Keys, keys_required: bool) -> None:
        self._app, self._keys = app, keys
        self._anonymous = None if keys_required else LOCAL

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            app = await self._admit(Request(scope)) if scope["type"] == "http" else self._app
        except OperationalError as error:
            app = database_failed(error)
        await app(scope, receive, send)

    async def _admit(self, request: Request) -> ASGIApp:
        needed = needed_role(request.method, request.scope["path"])
        if needed is None:
            return self._app
        if (user := await self._user(request)) is None:
            return unauthorized("this needs a valid key: send `Authorization: Bearer KEY`")
        if not user.role.includes(needed):
            return problem(403, f"this needs the role {needed}, and {user.name} is a {user.role}")
        request.state.user = user
        return self._app

    async def _user(self, request: Request) -> User | None:
        if key := bearer(request.headers):
            return await asyncio.to_thread(self._keys.user_of_key, key)
        if session := request.cookies.get(COOKIE):
            return await asyncio.to_thread(self._keys.user_of_session, session) or self._anonymous
        return self._anonymous


async def _current_user(request: Request) -> User:
    user: User = request.state.user
    return user


CurrentUser = Annotated[User, Depends(_current_user)]
