{{ config(materialized='ephemeral') }}
-- Plain long files (the source `results`). A yes/no column may say which results are non-detects.
{% set yes = "('true', 't', 'yes', 'y', '1')" %}
{% set no = "('false', 'f', 'no', 'n', '0')" %}
with file_rows as (
    {{ rows_by_role('results', [
        'location', 'date', 'year', 'month', 'day', 'time', 'depth', 'depth_unit', 'sample_id', 'replicate', 'sample_type', 'medium',
        'parameter', 'fraction', 'speciation', 'method', 'value', 'unit', 'qualifier', 'is_censored', 'is_detected', 'limit', 'limit_unit'
    ]) }}
)

select * exclude (is_censored_text, is_detected_text, depth_note, value_note) replace (
    coalesce(depth_unit_text, depth_note) as depth_unit_text,
    coalesce(unit_text, value_note) as unit_text,
    case
        when trim(qualifier_text) in ('<', '>') or regexp_matches(value_text, '^ *[<>]') then qualifier_text
        when lower(trim(is_censored_text)) in {{ yes }} or lower(trim(is_detected_text)) in {{ no }} then 'not detected'
        when lower(trim(is_censored_text)) in {{ no }} or lower(trim(is_detected_text)) in {{ yes }} then qualifier_text
        else coalesce(nullif(trim(is_censored_text), ''), nullif(trim(is_detected_text), ''), qualifier_text)
    end as qualifier_text
)
from file_rows
