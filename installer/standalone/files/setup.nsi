; The Windows installer. windows.py defines VERSION, APP (the frozen folder), ICON and OUTPUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define TITLE "Perceptron Lab"
!define PROGRAM "$INSTDIR\${TITLE}.exe"
!define CLASSES "Software\Classes"
!define DOCUMENT "PerceptronLab.Lab"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\PerceptronLab"

Name "${TITLE}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what the installer put there, so that labs saved beside the program survive.
!macro RemoveApp
  remove:
  Delete "${PROGRAM}"
  IfFileExists "${PROGRAM}" 0 removed
    MessageBox MB_RETRYCANCEL "Close ${TITLE} first." /SD IDCANCEL IDRETRY remove
    Abort
  removed:
  Delete "$INSTDIR\perceptron-lab.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro AnnounceAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveApp
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  SetOutPath "$DOCUMENTS" ; becomes the shortcut's working directory
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.plab" "" "${DOCUMENT}"
  WriteRegStr HKCU "${CLASSES}\${DOCUMENT}" "" "Saved ${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro AnnounceAssociations

  WriteRegStr HKCU "${LISTING}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveApp
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${TITLE}.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.plab" ""
  StrCmp $0 "${DOCUMENT}" 0 +2
    DeleteRegKey HKCU "${CLASSES}\.plab"
  DeleteRegKey HKCU "${CLASSES}\${DOCUMENT}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceAssociations
SectionEnd
