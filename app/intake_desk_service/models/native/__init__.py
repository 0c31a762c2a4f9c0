"""OpenAI's Responses API, Anthropic's Messages API and Gemini's, through Pydantic AI."""
