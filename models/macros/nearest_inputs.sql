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
        where date_precision = 'day' or sample_id is not null
    ),

    -- Nothing can be nearer than these, so a logger's readings need not each be compared with their whole day.
    at_that_time as materialized (
        select {{ found }}
        from not_in_row as own
        inner join {{ results }} as other using (location_id, sample_date, date_precision, sample_time, input)
        where {{ same('own', 'other', ['depth_m', 'depth_name']) }}
            and coalesce(own.sample_id = other.sample_id, own.sample_id is null)
    ),

    lacking as materialized (
        {{ still_wanted('not_in_row', 'at_that_time', key) }}
    ),

    with_that_id as materialized (
        {{ nearest_that_day('lacking', key, results, found, 'own.sample_id = other.sample_id') }}
    ),

    unnamed as (
        {{ still_wanted('lacking', 'with_that_id', key) }}
        where date_precision = 'day'
    )

    select * from in_own_row
    union all
    select * from at_that_time
    union all
    select * from with_that_id
    union all
    {{ nearest_that_day('unnamed', key, results, found, '(own.sample_id = other.sample_id) is not true') }}
{%- endmacro %}

{# The rows of `wanted` that have no usable result in `found`. #}
{% macro still_wanted(wanted, found, key) -%}
    select wanted.*
        from {{ wanted }} as wanted
        anti join (from {{ found }} where is_usable) as found on {{ same('wanted', 'found', key) }}
{%- endmacro %}

{# A depth or a time that is not stated is as near as any other, after those that are the same. #}
{% macro nearest_that_day(wanted, key, results, found, condition) -%}
    select * exclude (distance)
    from (
        select {{ found }}, [
            coalesce(abs(own.depth_m - other.depth_m), (own.depth_m is distinct from other.depth_m)::integer * 1e-9),
            if(own.sample_time is null, 0, coalesce(abs(epoch(own.sample_time) - epoch(other.sample_time)), 1))
        ] as distance
        from {{ wanted }} as own
        inner join {{ results }} as other using (location_id, sample_date, date_precision, input)
        where {{ condition }} and (needs_same_sample and (
            own.sample_id <> other.sample_id or own.depth_m <> other.depth_m or own.depth_name <> other.depth_name
            or own.sample_id is null and own.sample_time <> other.sample_time
            or other.sample_id is null and own.sample_time <> other.sample_time
        )) is not true
    )
    qualify coalesce(distance <= min(distance) filter (is_usable) over (partition by {{ key | join(', ') }}), true)
{%- endmacro %}
