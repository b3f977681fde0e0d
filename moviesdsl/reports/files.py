"""Saves a report as a picture or a page. What draws each is imported only if it is wanted."""

from __future__ import annotations

from pathlib import Path

from moviesdsl.common.files import saving, write_safely
from moviesdsl.experiments.observer import Observer
from moviesdsl.reports.document import Document


def save_report(
    document: Document, plot: Path | None, html: Path | None, observer: Observer
) -> None:
    if plot:
        from moviesdsl.reports.draw.picture import save_picture

        with saving(plot):
            save_picture(document, plot)
    if html:
        from moviesdsl.reports.draw.page import page

        write_safely(html, page(document))
        observer.tell(f"Saved {html}. Open it in a browser, or send it on.")
