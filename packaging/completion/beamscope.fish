function __beamscope_offers
    set -l words (commandline -opc)
    set -l begun (commandline -ct)
    command $words --complete "$begun" 2>/dev/null
end
complete -c beamscope -a '(__beamscope_offers)'
