{{ config(materialized='view') }}
-- Gathers the rules that doubt. Each gives a result_id and a doubt, and may give an explanation for the reviewer.
-- A doubted result is kept, but is not usable until someone accepts or corrects it.
{% set rules = [
    'conflicting_results',
    'out_of_water',
    'flat_lines',
    'spikes',
    'rapid_changes',
    'suspected_unit_shifts',
    'shifted_batches',
    'qualified_results',
    'suspected_swaps',
    'contaminated_results',
    'disagreeing_replicates',
    'poorly_recovered_results',
    'parts_above_wholes',
    'unbalanced_ions',
    'filled_results',
] %}
{{ gather(rules, 'doubt') }}
