"""Short views of an import, and files to import."""

import io
import zipfile


def tree(imported):
    return {concept.id: " ".join(concept.parents) for concept in imported.taxonomy}


def labels(imported):
    return {
        concept.id: [f"{one.text}@{one.language}".removesuffix("@") for one in concept.labels]
        for concept in imported.taxonomy
    }


def noted(imported, text):
    return any(text in note for note in imported.notes)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
