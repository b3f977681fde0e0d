# No one but the pitcher is asked about the story.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: no
    story: title Up
  Cy:
    challenge: no
turns: 1
expect_error: Bo was not asked `story`
