"""From the document tree to frames: paragraphs, tables, panels, pages and imposition."""
