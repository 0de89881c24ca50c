# Norwegian Nynorsk
like: nb
