# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: Sorts support tickets by team, and sets the doubtful ones aside for a person.
params:
  input: tickets.csv
  endpoint: {default: "http://127.0.0.1:11434/v1", help: The base URL of a server that speaks the OpenAI protocol}
  model: llama3.2
  api_key: {env: MODEL_API_KEY, secret: true, default: "", help: Only for a server that asks for one}
sources:
  - name: tickets
    file: ${input}
    schema:
      fields:
        id: bigint not null
        email: string
        subject: string
        body: string
      sensitive: [email]
transforms:
  - name: sort
    classify:
      endpoint: ${endpoint}
      model: ${model}
      api_key: ${api_key}
      fields: [subject, body]
      into: team
      labels:
        billing: Charges, invoices and refunds
        bug: Something that should work does not
        feature: A wish for something new
        account: Signing in, passwords and profiles
        other: None of these
  - name: triage
    route: {review: record.team_needs_review}
sinks:
  - name: sorted
    file: out/sorted.csv
  - name: for-a-person
    input: triage.review
    file: out/review.csv
tests:
  - name: a doubtful ticket goes to a person
    given:
      tickets:
        - {id: 1, subject: Charged twice}
        - {id: 2, subject: Hello}
      sort: # The model's answers, so that the test needs no server.
        - {team: billing, team_confidence: 0.95, team_rationale: A charge, team_needs_review: false}
        - {team: other, team_confidence: 0.4, team_rationale: Unclear, team_needs_review: true}
    expect:
      sorted: [{id: 1, team: billing}]
      for-a-person: [{id: 2}]
