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

{#
    The nearest results of the same place and day that also have the same `alike` columns. A result is passed over only
    where a usable one is known to be nearer. A gap is NULL where it can't be known, and may then be of any size.

    A result can be the nearest only between the usable ones before and after it. So the day is cut into a slice for
    each wanted time, and only those that share a slice are compared. A sample with no time, in slice -1, meets all.
#}
{% macro nearest_that_day(wanted, key, results, found, alike) -%}
    {%- set day = (['location_id', 'sample_date', 'date_precision', 'input'] + alike) | join(', ') -%}
    with days as materialized (
        select {{ day }}, 86400 / greatest(count(distinct sample_time), 1) as slice_seconds
        from {{ wanted }}
        group by all
    ),

    reaches as (
        select
            *,
            epoch(sample_time) as second,
            max(if(is_usable, second, null)) over (in_time range unbounded preceding exclude group) as before,
            min(if(is_usable, second, null)) over (
                in_time range between current row and unbounded following exclude group
            ) as after
        from {{ results }}
        inner join days using ({{ day }})
        window in_time as (partition by {{ day }}, depth_m, depth_name order by sample_time nulls first)
    ),

    sliced as (
        select *, unnest([-1] || generate_series(
            floor(coalesce(before, 0) / slice_seconds)::bigint,
            floor(coalesce(if(second is null, null, after), 86400) / slice_seconds)::bigint
        )) as slice
        from reaches
    ),

    compared as (
        select
            {{ found }},
            other.depth_m as at_depth,
            other.depth_name as at_name,
            if(own.depth_m is not distinct from other.depth_m, 0, abs(own.depth_m - other.depth_m)) as depth_gap,
            if(own.depth_name is not distinct from other.depth_name, 0, (own.depth_name <> other.depth_name)::integer)
                as name_gap,
            if(own.sample_time is null, 0, abs(epoch(own.sample_time) - other.second)) as time_gap,
            -- At best, a result that omits what the sample states comes just after one that states the same.
            coalesce(time_gap, 0) + 0.5 * (
                time_gap is null or depth_gap is null and at_depth is null or name_gap is null and at_name is null
            )::integer as least_time_gap
        from (
            select *, coalesce(floor(epoch(sample_time) / slice_seconds)::bigint, -1) as slice
            from {{ wanted }}
            inner join days using ({{ day }})
        ) as own
        inner join sliced as other using ({{ day }}, slice)
        where (needs_same_sample and (
            own.sample_id <> other.sample_id or own.depth_m <> other.depth_m or own.depth_name <> other.depth_name
            or own.sample_id is null and own.sample_time <> other.sample_time
            or other.sample_id is null and own.sample_time <> other.sample_time
        )) is not true
    )

    select * exclude (at_depth, at_name, depth_gap, name_gap, time_gap, least_time_gap)
    from compared
    window
        of_sample as (partition by {{ key | join(', ') }}),
        of_depth as (partition by {{ key | join(', ') }}, at_depth, at_name)
    -- In a list, NULL is greater than any number.
    qualify (
        [coalesce(depth_gap, 0), coalesce(name_gap, 0), least_time_gap]
        > min([depth_gap, name_gap, time_gap]) filter (is_usable) over of_sample
        or coalesce(time_gap, 0.5) > min(time_gap) filter (is_usable) over of_depth
    ) is not true
{%- endmacro %}
