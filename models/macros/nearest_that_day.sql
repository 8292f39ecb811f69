{#
    For nearest_inputs: the nearest results of the same place and day that also have the same `alike` columns. A result
    is passed over only where a usable one is known to be nearer. A gap that can't be known is NULL, and of any size.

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

    -- A sonde's own depth wavers, and a few centimetres must not outrank hours. So it counts in whole metres.
    placed as (
        select
            *,
            epoch(sample_time) as second,
            if(is_wavering, round(depth_m), depth_m) as layer,
            depth_span(layer, depth_name) as span
        from {{ results }}
        inner join days using ({{ day }})
        left join (select deployment_id, depth_m is null as is_wavering from trusted.deployments) using (deployment_id)
    ),

    reaches as (
        select
            *,
            max(if(is_usable, second, null)) over (in_time range unbounded preceding exclude group) as before,
            min(if(is_usable, second, null)) over (
                in_time range between current row and unbounded following exclude group
            ) as after
        from placed
        window in_time as (partition by {{ day }}, layer, depth_name order by sample_time nulls first)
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
            layer,
            other.depth_name as layer_name,
            if(is_wavering, floor(most_gap(own.span, other.span)), most_gap(own.span, other.span)) as depth_gap,
            -- The sonde may have moved, or only the water above it.
            if(is_wavering, 0, least_gap(own.span, other.span)) as least_depth_gap,
            -- Of two spans within the sample's, neither is known to be the nearer.
            case
                when own.depth_name is not distinct from layer_name then 0
                when own.span is null or other.span is null then (own.depth_name <> layer_name)::integer
            end as name_gap,
            if(own.sample_time is null, 0, abs(epoch(own.sample_time) - other.second)) as time_gap,
            own.span is not null and other.span is null or own.depth_name is not null and layer_name is null
                as omits_depth
        from (
            select
                *,
                depth_span(depth_m, depth_name) as span,
                coalesce(floor(epoch(sample_time) / slice_seconds)::bigint, -1) as slice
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

    select * exclude (layer, layer_name, depth_gap, least_depth_gap, name_gap, time_gap, omits_depth)
    from compared
    window
        of_sample as (partition by {{ key | join(', ') }}),
        of_layer as (partition by {{ key | join(', ') }}, layer, layer_name)
    -- Each result at its nearest is held against the others at their farthest: in a list, NULL is above any number.
    -- One that omits what the sample states comes, at best, just after one that states the same.
    qualify (
        [least_depth_gap, coalesce(name_gap, 0), coalesce(time_gap, 1) + omits_depth::integer]
            > min([depth_gap, name_gap, time_gap]) filter (is_usable) over of_sample
        or coalesce(time_gap, 1) > min(time_gap) filter (is_usable) over of_layer
    ) is not true
{%- endmacro %}
