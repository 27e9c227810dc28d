"""All wording of answers. Each question has a module of its name, with two functions of its `Answer`.

`describe` yields the blocks that the terminal and the page show. `with_sentences` is optional. It returns the result
with those fields filled in that hold sentences.
"""
