{#
    The results that could be each input of a formula. `wanted` has a row for each sample and input, known by the
    columns `key`, and `results` one for each result of an input. An input is taken from the sample's own row of its
    file or, failing that, is the nearest of that place and day: by sample id, by depth, and then by time. Where
    `needs_same_sample`, none of those may differ. Those that are equally near are all given, and so is a nearer one
    that awaits review, which may be given twice.
#}
{% macro nearest_inputs(wanted, key, results, columns) -%}
    {%- set found -%}
        {% for column in key %}own.{{ column }}, {% endfor %}other.is_usable
        {%- for column in columns %}, other.{{ column }}{% endfor %}
    {%- endset %}
    with in_own_row as materialized (
        select {{ found }}
        from {{ wanted }} as own
        inner join {{ results }} as other using (row_id, input)
        where own.depth_m is not distinct from other.depth_m
    ),

    not_in_row as materialized (
        {{ still_wanted(wanted, 'in_own_row', key) }}
    ),

    with_that_id as materialized (
        {{ nearest_that_day('not_in_row', key, results, found, ['sample_id']) }}
    ),

    lacking as materialized (
        {{ still_wanted('not_in_row', 'with_that_id', key) }}
        where date_precision = 'day'
    )

    select * from in_own_row
    union all
    select * from with_that_id
    union all
    ({{ nearest_that_day('lacking', key, results, found, []) }})
{%- endmacro %}

{# The rows of `wanted` that have no usable result in `found`. #}
{% macro still_wanted(wanted, found, key) -%}
    select wanted.*
        from {{ wanted }} as wanted
        anti join (from {{ found }} where is_usable) as found on {{ same('wanted', 'found', key) }}
{%- endmacro %}
