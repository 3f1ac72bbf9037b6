from groundrules.engine.project.tool import Tool

TOOL = Tool("python", wrappers=["uv", "poetry", "pipenv"])
