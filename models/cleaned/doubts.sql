{{ config(materialized='view') }}
-- Gathers the rules that doubt. Each gives a result_id and a doubt, and may give an explanation for the reviewer.
-- A doubted result is kept, but is not usable until someone accepts or corrects it.
{% set rules = [
    'conflicting_results',
    'qualified_results',
    'suspected_unit_shifts',
    'filled_results',
] %}
{{ gather(rules) }}
