"""The dashboard as a user meets it: by role and by label."""


class Dashboard:
    """A page, with a record of whatever went wrong in it."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.requests = [], []
        page.on("console", lambda m: self.errors.append(m.text) if m.type == "error" else None)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path="/"):
        self.page.goto(self.url + path)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def expect_refusals(self, status):
        """Chromium logs each refused request as an error. These ones were provoked."""
        refusals = [error for error in self.errors if f"status of {status}" in error]
        assert refusals
        self.errors[:] = [error for error in self.errors if error not in refusals]

    def foreign_requests(self):
        ours = (f"{self.url}/", f"blob:{self.url}/", "data:")
        return [url for url in self.requests if not url.startswith(ours)]
