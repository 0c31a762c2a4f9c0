"""What banks say: statements as they are read and imported, and the accounts known from them."""
