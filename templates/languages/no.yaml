# Norwegian
like: nb
hyphenation: nb
