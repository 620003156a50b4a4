# frozen_string_literal: true

module Clverbs
  module CLI
    module Compare
      # Hosts' names as Slurm and pdsh write them: gpu[001-004,017],login.
      module HostList
        NUMBERED = /\A(?<stem>[\w.-]*?)(?<number>\d+)(?<domain>\.[a-z][\w.-]*)?\z/i

        class << self
          def fold(hosts)
            matches = hosts.uniq.to_h { [_1, NUMBERED.match(_1)] }
            families = matches.group_by { |host, match| match ? match.values_at(:stem, :domain) : host }
            families.map do |(stem, domain), members|
              members.one? ? members.dig(0, 0) : "#{stem}[#{ranges(members.map { _1.last[:number] })}]#{domain}"
            end.sort.join(",")
          end

          private

          def ranges(numbers)
            runs = numbers.sort_by { [_1.size, _1] }.chunk_while { |one, following| one.succ == following }
            runs.map { |run| [run.first, run.last].uniq.join("-") }.join(",")
          end
        end
      end
    end
  end
end
