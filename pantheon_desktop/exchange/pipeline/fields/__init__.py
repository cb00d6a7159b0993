"""Reading columns and front matter as kinds and fields, and writing fields as cells."""
