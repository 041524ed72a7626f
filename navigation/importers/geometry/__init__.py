"""Projects, clips and joins the shapes of a map."""
