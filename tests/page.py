"""Reading a picture's markup as a browser would."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(getattr(markup, "markup", markup))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.text += "\n" if tag == "text" else ""  # each stands apart in its drawing

    def handle_data(self, data):
        self.text += data.replace("\xa0", " ")
