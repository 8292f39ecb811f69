{{ config(materialized='view') }}
-- The objectives, in each parameter's stored unit.
select * from trusted.objectives
