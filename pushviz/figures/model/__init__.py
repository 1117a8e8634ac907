"""What a picture is made of, as plain data, and where its parts go."""
