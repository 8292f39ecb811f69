{{ config(materialized='ephemeral') }}
-- The names in the var `standards`, in its order, after `own`, which stands for the rows that name no standard.
-- The default, screening, is always allowed, so that a seed which holds only your own rows needs no var.
{% set setting = var('standards') or '' %}
{% set names = setting.split(',') if setting is string else setting %}
{% set chosen = (['own'] + names) | map('trim') | map('lower') | select | unique | list %}
with chosen (standard, standard_position) as (
    values {% for name in chosen %}({{ name | literal }}, {{ loop.index }}){{ ', ' if not loop.last }}{% endfor %}
),

known as (
    select list_sort(list(distinct standard) filter (standard <> 'own')) as names
    from staging.written_objectives
)

select chosen.*
from chosen
cross join known
where case
    when list_contains(list_concat(known.names, ['own', 'none', 'screening']), standard) then true
    else error(format(
        'input: the var standards names "{}", which seeds/objectives.csv does not have. Choose among: {}.',
        standard, array_to_string(list_concat(known.names, ['none']), ', ')
    ))
end
