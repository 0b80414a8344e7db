"""The place where hook files run: it loads them, redirects what they read and refuses their side effects."""
