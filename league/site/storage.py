from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):
    """Compressed files named by their content, so that browsers may keep them for good."""

    # Django's own patterns also follow source maps, which vendored files name but do not bring.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:2]),)
