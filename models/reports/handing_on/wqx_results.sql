{{ config(materialized='view') }}
-- The Results sheet of WQX Web's template for physical and chemical results.
with results as (
    select
        *,
        month(sample_date) between 4 and 10 as is_summer,
        -- Any zone with the right offset gives the right moment.
        case utc_offset_minutes
            when 0 then 'UTC' when 60 then 'CET' when 120 then 'CEST' when 540 then 'KST' when 600 then 'GST'
            when -150 then 'NDT' when -180 then 'ADT' when -210 then 'NST' when -540 then 'AKST'
            when -600 then 'HAST' when -660 then 'SST'
            when -240 then case when is_summer then 'EDT' else 'AST' end
            when -300 then case when is_summer then 'CDT' else 'EST' end
            when -360 then case when is_summer then 'MDT' else 'CST' end
            when -420 then case when is_summer then 'PDT' else 'MST' end
            when -480 then case when is_summer then 'AKDT' else 'PST' end
        end as zone,
        case
            when depth_name in ('surface', 'bottom', 'midwater') then upper(depth_name[1]) || depth_name[2:]
            when depth_name = 'near bottom' then 'Near Bottom'
        end as relative_depth,
        case when speciation = 'not stated' then 'unknown' else 'as ' || speciation end as method_speciation,
        case
            when censor = '>' then 'Present Above Quantification Limit'
            when censor = '<' then 'Not Detected'
        end as detection_condition,
        nullif(concat_ws(';', case when is_estimated then 'J' end, case
            when doubt = 'holding_time' then 'H'
            when doubt = 'blank_contamination' then 'B'
            when doubt in ('failed_qc', 'failed_recovery', 'replicates_disagree') then 'FQC'
            when doubt is not null then 'SUS'
        end), '') as qualifier,
        case limit_kind
            when 'upper' then 'Upper Quantitation Limit'
            when 'detection' then 'Method Detection Level'
            when 'reporting' then 'Lower Reporting Limit'
        end as limit_type,
        activity_type like 'Sample-%' or activity_type like '%Sample-Field%' as is_collected
    from reports.submitted_results
)

select {{ submitted_columns([
    {'name': 'Project ID'},
    {'name': 'Monitoring Location ID', 'gives': 'location'},
    {'name': 'Activity ID', 'gives': 'activity_id'},
    {'name': 'Activity Type', 'gives': 'activity_type'},
    {'name': 'Activity Media Name', 'default': "'Water'"},
    {'name': 'Activity Start Date', 'gives': 'sample_date', 'is_typed': true},
    {'name': 'Activity Start Time', 'gives': 'sample_time'},
    {'name': 'Activity Start Time Zone', 'gives': 'zone', 'where': 'sample_time is not null'},
    {'name': 'Activity Depth/Height Measure', 'gives': 'depth_m', 'is_typed': true},
    {'name': 'Activity Depth/Height Unit', 'gives': "case when depth_m is not null then 'm' end"},
    {'name': 'Activity Relative Depth Name', 'gives': 'relative_depth'},
    {'name': 'Sample Collection Method ID', 'where': 'is_collected'},
    {'name': 'Sample Collection Method Context', 'where': 'is_collected'},
    {'name': 'Sample Collection Equipment Name', 'where': 'is_collected'},
    {'name': 'Characteristic Name', 'gives': 'wqx_name', 'default': 'parameter_name'},
    {'name': 'Characteristic Name User Supplied', 'gives': 'parameter_name'},
    {'name': 'Method Speciation', 'gives': 'method_speciation'},
    {'name': 'Result Detection Condition', 'gives': 'detection_condition'},
    {'name': 'Result Value', 'gives': 'value', 'is_typed': true},
    {'name': 'Result Unit', 'gives': 'case when censor is null or wqx_name is null then unit end'},
    {'name': 'Result Measure Qualifier', 'gives': 'qualifier'},
    {'name': 'Result Sample Fraction', 'gives': 'submitted_fraction(fraction)', 'where': 'is_analysed'},
    {'name': 'Result Status ID', 'gives': 'status'},
    {'name': 'Result Value Type', 'gives': 'value_type', 'default': "'Actual'"},
    {'name': 'Result Analytical Method ID', 'gives': 'method', 'where': 'is_analysed'},
    {'name': 'Result Analytical Method Context', 'where': 'is_analysed or method is not null'},
    {'name': 'Result Detection/Quantitation Limit Type', 'gives': 'limit_type'},
    {'name': 'Result Detection/Quantitation Limit Value', 'gives': 'limit_value', 'is_typed': true},
    {'name': 'Result Detection/Quantitation Limit Unit', 'gives': 'limit_unit'},
    {'name': 'Result Comment', 'gives': 'comment'},
]) }}
from results
order by location, sample_date, sample_time, activity_id, read_order
