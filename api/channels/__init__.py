"""Other ways into the same conversations: OpenAI clients, the widget, Alexa and MCP."""
