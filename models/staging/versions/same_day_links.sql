{{ config(materialized='ephemeral') }}
-- Pairs each result with its counterpart in a fuller file: one that agrees with it or, failing that, one that is left
-- over too. What a file leaves unsaid, such as the time, agrees with anything.
-- It is looked for in the slot's three fullest files, and in the fullest that has its value. So a hundred overlapping
-- exports stay quick.
{% macro fits(column) -%}
    (own.{{ column }} <> other.{{ column }}) is not true
{%- endmacro %}

{% macro same_time() -%}
    ({{ fits('sample_time') }} or own.sampled_at = other.sampled_at)
{%- endmacro %}

{# Each result takes its closest candidate in each file, and no candidate is taken by two different samples. #}
{% macro one_to_one(candidates) -%}
    {%- set distance = "is_other_sample, not has_same_id, len(string_split(differences, ' and ')), occurrences_apart" -%}
    select *
    from (
        select * from {{ candidates }}
        qualify row_number() over (partition by result_id, other_file_id order by {{ distance }}, other_order) = 1
    )
    qualify dense_rank() over (partition by other_result_id, file_id order by {{ distance }}, contents, value) = 1
{%- endmacro %}

with candidates as materialized (
    {%- for is_looked_in in [
        'own.file_rank > 1 and other.file_rank <= 3',
        'own.file_rank > 4 and other.file_rank > 3 and other.value_rank = 1
            and own.value is not distinct from other.value'
    ] %}
    {{ 'union all' if not loop.first }}
    select
        own.result_id,
        own.file_id,
        own.contents,
        own.value,
        own.censor,
        own.is_blank,
        other.result_id as other_result_id,
        other.file_id as other_file_id,
        other.read_order as other_order,
        (own.sample_id = other.sample_id) is true as has_same_id,
        concat_ws(
            ' and ',
            if({{ same_value('own', 'other') }}, null, 'value'),
            if({{ same_time() }}, null, 'time'),
            if({{ fits('method') }}, null, 'method'),
            if(own.mark is not distinct from other.mark or not own.has_qualifiers and other.mark <> 'rejected_by_source',
                null, 'qualifier'),
            if({{ fits('reported_id') }}, null, 'result id')
        ) as differences,
        own.contents <> other.contents as is_other_sample,
        abs(own.occurrence - other.occurrence) as occurrences_apart
    from staging.shared_results as own
    inner join staging.shared_results as other using (slot, is_blank)
    where other.file_rank < own.file_rank and {{ is_looked_in }}
        and {{ fits('sample_id') }} and {{ fits('depth_m') }} and {{ fits('depth_name') }} and {{ fits('fraction') }}
        and (has_same_id or {{ same_time() }} and {{ fits('reported_id') }})
    {%- endfor %}
),

agreeing as materialized (
    {{ one_to_one("(from candidates where differences = '')") }}
),

-- A result that is written twice in its file has a counterpart if either has.
taken as (
    select others.result_id as other_result_id, agreeing.file_id
    from agreeing
    inner join staging.shared_results as linked on agreeing.other_result_id = linked.result_id
    inner join staging.shared_results as others
        on {{ same('linked', 'others', ['slot', 'file_id', 'contents', 'value', 'censor']) }}
),

left_over as (
    select *
    from candidates
    anti join agreeing using (result_id, other_file_id)
    anti join taken using (other_result_id, file_id)
    where differences <> '' and not is_blank
)

select * from agreeing
union all
{{ one_to_one('left_over') }}
