{{ config(materialized='ephemeral') }}
-- The names in the var `standards`, in its order, after `own`, which stands for the rows that name no standard.
-- The default, screening, is always allowed, so that a seed which holds only your own rows needs no var.
{% set names = var('standards') or '' %}
with chosen as (
    select unnest(names) as standard, generate_subscripts(names, 1) as position
    from (
        select string_split(
            'own,' || {{ (names if names is string else names | join(',')) | literal }}, ','
        ) as names
    )
),

known as (
    select list_sort(list(distinct lower(tidy_text(standard))) filter (tidy_text(standard) is not null)) as names
    from seeds.objectives
)

select lower(tidy_text(standard)) as standard, min(position)::integer as standard_position
from chosen
cross join known
where case
    when tidy_text(standard) is null then false
    when lower(tidy_text(standard)) in list_concat(known.names, ['own', 'none', 'screening']) then true
    else error(format(
        'input: the var standards names "{}", which seeds/objectives.csv does not have. Choose among: {}.',
        tidy_text(standard), array_to_string(list_concat(known.names, ['none']), ', ')
    ))
end
group by 1
