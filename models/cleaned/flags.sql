{{ config(materialized='view') }}
-- Gathers the rules that flag. Each gives a result_id and a flag, and may give an explanation for the reviewer.
{% set rules = [
    'outliers',
] %}
{{ gather(rules, 'flag') }}
