"""A web office that runs in another process."""

import re

import httpx


class WebOffice(httpx.Client):
    def __init__(self, address):
        super().__init__(base_url=address, follow_redirects=True, trust_env=False, timeout=120)

    def submit(self, address, to=None, **fields):
        """Opens a page, and sends its hidden fields with these."""
        page = self.get(address)
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
        hidden.pop("next", None)
        return self.post(to or page.url, data=hidden | fields).raise_for_status().text
