"""From files to stored graphs: readers, annotation and the pipeline between them."""
