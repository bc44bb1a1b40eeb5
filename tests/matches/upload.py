"""An editor's way through an upload's pages."""

from django.urls import reverse

from matches.models.imports import Import

ADD = reverse("admin:matches_import_add")


class Upload:
    def __init__(self, client, **fields):
        self.client = client
        self.url = client.post(ADD, fields).url

    @property
    def preview(self):
        return Import.objects.first().preview

    @property
    def text(self):
        return self.client.get(self.url).text

    def send(self, **fields):
        """Post the form as the page has it filled in, with these changes."""
        form = self.client.get(self.url).context["form"]
        shown = {field.name: field.value() for field in form if field.value()}
        return self.client.post(self.url, shown | fields, follow=True)

    def answer(self, answers):
        ids = {
            question["name"]: f"{question['kind']}-{question['id']}" for question in self.preview["questions"]
        }
        self.send(**{ids[name]: answer for name, answer in answers.items()})

    def confirm(self, **fields):
        return self.send(confirm=self.preview["digest"], **fields)
