"""One module for each question, with its result's type and `answer(context, request)`. `dispatch.ask` calls that."""
