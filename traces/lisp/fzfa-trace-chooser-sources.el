;;; fzfa-trace-chooser-sources.el --- The chooser's sources and commands -*- lexical-binding: t; -*-

;;; Commentary:

;; The sources of the chooser model, whose functions record their calls, and the
;; commands that offer them.  A source is known by its position in the trace.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-windows)
(require 'fzfa-trace-producer)

(declare-function fzfa-completing-read "ext:fzfa")
(declare-function fzfa-multi-read "ext:fzfa")
(defvar fzfa-sessions-exclude-commands)

(defconst fzfa-trace--base-prompt "choose: "
  "The prompt that each command gives.")

(defconst fzfa-trace--later-folder "/elsewhere/"
  "The folder to which the user has gone by the time of a replay.")

(fzfa-trace-defstate fzfa-trace--recipes nil
  "What the model has said of each source, in order.")

(fzfa-trace-defstate fzfa-trace--specs nil
  "The property list that `fzfa--read' would take for each source.")

(fzfa-trace-defstate fzfa-trace--names nil
  "An alist of the name of each source that has one, and its position.")

(defvar fzfa-trace--queries nil
  "An alist of the innermost picker's producers and what each was asked last.")

(fzfa-trace-defstate fzfa-trace--interruption nil
  "A function that the next call of a producer starts with, or nil.")

(fzfa-trace-defstate fzfa-trace--answers nil
  "The lists with which producers have answered.")

(fzfa-trace-defstate fzfa-trace--offered nil
  "The positions of the innermost picker's sources.")

(fzfa-trace-defstate fzfa-trace--last-offered nil
  "The positions of the sources of the picker that closed last.")

(fzfa-trace-defstate fzfa-trace--histories nil
  "For each source with a history: its position, variable and last seen value.")

(fzfa-trace-defstate fzfa-trace--spec-calls nil
  "The calls to the sources' functions since the last frame, newest first.")

(fzfa-trace-defstate fzfa-trace--previews nil
  "What has been previewed since the last frame, newest first.")

(fzfa-trace-defstate fzfa-trace--previewed nil
  "What the innermost picker has previewed last.")

(fzfa-trace-defstate fzfa-trace--visited nil
  "The buffers that the user has visited, newest first.")

(fzfa-trace-defstate fzfa-trace--woken nil
  "The files that have run a costly hook since the last frame, though not visited.")

(defvar fzfa-trace--visiting nil
  "Non-nil while the user has asked for a visit.")

(defsubst fzfa-trace--truth (object)
  "Return the word for whether OBJECT is non-nil."
  (if object 'true 'false))

(defsubst fzfa-trace--or-none (object)
  "Return OBJECT in the form for a frame, with none for nil."
  (fzfa-trace-atom (if (stringp object) (substring-no-properties object) (or object 'none))))

(defun fzfa-trace--bare (text at offered)
  "Return TEXT, from the source AT among those OFFERED, without properties.
Any tag becomes that source's, as a frame shows it, whichever character it was."
  (let ((front (substring-no-properties (fzfa-trace--untag text))))
    (if (equal front text)
        front
      (concat front (propertize (string (fzfa-trace-tag (or (seq-position offered at) 0))) 'invisible t 'display "")))))

(defun fzfa-trace--choice (text)
  "Return the chosen TEXT as a list in a frame.
It keeps the properties that a source may have given it, and no others."
  (fzfa-trace-candidates
   (list (if (not (stringp text))
             text
           (let ((copy (substring-no-properties (fzfa-trace--unrooted text))))
             (dolist (list (append fzfa-trace--answers (mapcar (lambda (recipe) (plist-get recipe :list)) fzfa-trace--recipes)) copy)
               (dolist (candidate list)
                 (when (equal candidate copy)
                   (cl-loop for (key) on (text-properties-at 0 candidate) by #'cddr
                            when (plist-member (text-properties-at 0 text) key)
                            do (put-text-property 0 (length copy) key (get-text-property 0 key text) copy))))))))))

(defun fzfa-trace--note-preview (preview)
  "Record PREVIEW, unless it repeats the last one."
  (unless (equal preview fzfa-trace--previewed)
    (push (setq fzfa-trace--previewed preview) fzfa-trace--previews)))

(defun fzfa-trace--note-shown-preview ()
  "Record that a built-in handler has shown a preview in the selected window."
  (when (and (equal (fzfa-trace--line-in (selected-window)) "notice") (string-prefix-p " " (buffer-name (window-buffer))))
    (push (window-buffer) fzfa-trace--hidden-previews))
  (fzfa-trace--note-preview (list :line (fzfa-trace--line-in (selected-window)))))

(defun fzfa-trace--costly-hook ()
  "Stand for a function of `find-file-hook' that starts a language server."
  (unless fzfa-trace--visiting
    (push (or (fzfa-trace--unrooted buffer-file-name) (buffer-name)) fzfa-trace--woken)))

;;;; Specs

(defun fzfa-trace--note-call (at call with)
  "Record the CALL of a function of the source AT, WITH an argument."
  (push (list :source at :call call :with with) fzfa-trace--spec-calls))

(defun fzfa-trace--preview-handler (at options)
  "Return the preview handler of the source AT, which has OPTIONS."
  (let ((setup (lambda () (fzfa-trace--note-call at 'setup (fzfa-trace-atom default-directory))))
        (exit (lambda () (fzfa-trace--note-call at 'exit 'none)))
        (return (lambda (text) (fzfa-trace--note-call at 'return (fzfa-trace--or-none text))))
        (preview (lambda (text)
                   (when text
                     (fzfa-trace--note-preview (list :source at :text (fzfa-trace--or-none text)))
                     (when (memq 'faulty options)
                       (error "The preview has failed"))))))
    (if (memq 'exact-arity options)
        (list :setup setup :preview preview :exit exit :return return)
      (list :setup (lambda (&rest _) (funcall setup)) :preview (lambda (text &rest _) (funcall preview text))
            :exit (lambda (&rest _) (funcall exit)) :return (lambda (text &rest _) (funcall return text))))))

(defun fzfa-trace--option-keys (at recipe option)
  "Return the keys that OPTION gives to the source AT, which RECIPE describes."
  (let ((made (lambda (what text) (format "%s%d of %s" what at (substring-no-properties text))))
        (options (plist-get recipe :options)))
    (pcase option
      ('narrow (list :narrow (plist-get recipe :key)))
      ('category (list :category (plist-get recipe :category)))
      ('directory (list :directory (plist-get recipe :directory)))
      ('default (list :default "fallback"))
      ((or 'match 'free) (list :require-match (eq option 'match)))
      ((or 'compact 'full) (list :display option))
      ('annotate (list :annotate (lambda (text) (funcall made "note" text))))
      ('group (list :group (lambda (text transform) (funcall made (if transform "title" "section") text))))
      ('affix (list :affix (lambda (texts) (mapcar (lambda (text) (list text "" (funcall made "suffix" text))) texts))))
      ('preview (list :preview (fzfa-trace--preview-handler at options)))
      ('apply (list :apply (lambda (text)
                             (fzfa-trace--note-call at 'apply (fzfa-trace-candidates (list (fzfa-trace--bare text at fzfa-trace--offered))))
                             (when (memq 'faulty options)
                               (error "The function has failed")))))
      ('action (list :action (lambda (text)
                               (fzfa-trace--note-call at 'action (fzfa-trace--choice (fzfa-trace--untag text)))
                               (when (memq 'aborted options)
                                 (signal 'quit nil))
                               (list :action at)))))))

(defun fzfa-trace--make-files (recipe)
  "Make the files that RECIPE names, and return their folder."
  (let* ((names (mapcar (lambda (row) (car (split-string row ":"))) (plist-get recipe :list)))
         (folder (fzfa-trace--make-folder (plist-get recipe :directory) names)))
    (when (memq 'visited (plist-get recipe :options))
      (with-current-buffer (cl-progv fzfa-trace--file-options nil (find-file-noselect (concat folder (car names))))
        ;; A later source may want this name for a buffer of its own.
        (rename-buffer buffer-file-name)
        (push (current-buffer) fzfa-trace--visited)))
    folder))

(defun fzfa-trace--make-location (at name)
  "Make a buffer for NAME in the source AT.  Return a candidate for its third line."
  (propertize name 'fzfa-location (cons (buffer-name (fzfa-trace--make-buffer (format "%s@%d" name at))) 3)))

(defun fzfa-trace--place-keys (at recipe)
  "Make the files or buffers of the source AT, and return its keys for RECIPE."
  (let ((visiting (lambda (visit) (lambda (text) (let ((fzfa-trace--visiting t)) (funcall visit text)) text))))
    (pcase-exhaustive (plist-get recipe :places)
      ;; Its category is the default for a command.
      ('files (list :action (funcall visiting 'fzfa-visit-file) :directory (fzfa-trace--make-files recipe)))
      ('grep (list :action (funcall visiting 'fzfa-visit-grep) :directory (fzfa-trace--make-files recipe) :category 'fzfa-grep))
      ('buffers (mapc #'fzfa-trace--make-buffer (plist-get recipe :list))
                (list :action (funcall visiting 'fzfa-visit-buffer) :category 'fzfa-buffer))
      ('locations (list :action (funcall visiting 'fzfa-visit-location) :category 'fzfa-location
                        :candidates (mapcar (lambda (name) (fzfa-trace--make-location at name)) (plist-get recipe :list)))))))

(defun fzfa-trace--produce (at query callback)
  "Be the producer of the source AT, which is asked QUERY with CALLBACK."
  (when fzfa-trace--interruption
    (funcall (cl-shiftf fzfa-trace--interruption nil)))
  (setf (alist-get at fzfa-trace--queries) (copy-sequence query))
  (fzfa-trace-produce query callback at))

(defun fzfa-trace--spec (at recipe)
  "Return the spec of the source AT, which RECIPE describes."
  (let ((options (plist-get recipe :options)) (input (plist-get recipe :input)))
    (append (and (not (memq 'nameless options)) (list :name (plist-get recipe :name)))
            (cond ((eq (plist-get recipe :places) 'locations) nil)
                  ((plist-get recipe :answers) (list :candidates (lambda (query callback) (fzfa-trace--produce at query callback))))
                  ((equal (plist-get recipe :line) "") (list :candidates (mapcar #'copy-sequence (plist-get recipe :list))))
                  (t (list :command (plist-get recipe :line))))
            (when (listp (plist-get recipe :history))
              (let ((variable (make-symbol "history")))
                (set variable (copy-sequence (plist-get recipe :history)))
                (setq fzfa-trace--histories `(,@fzfa-trace--histories (,at ,variable ,(plist-get recipe :history))))
                (list :history variable)))
            (and input (list :initial-input (if-let* ((point (plist-get recipe :point))) (cons input point) input)))
            (and (plist-get recipe :places) (fzfa-trace--place-keys at recipe))
            (mapcan (lambda (option) (fzfa-trace--option-keys at recipe option)) options))))

(defun fzfa-trace--add-recipe (recipe)
  "Add the source that RECIPE, from the model, describes."
  (unless (memq 'nameless (plist-get recipe :options))
    (push (cons (plist-get recipe :name) (length fzfa-trace--specs)) fzfa-trace--names))
  (setq fzfa-trace--specs (append fzfa-trace--specs (list (fzfa-trace--spec (length fzfa-trace--specs) recipe)))
        fzfa-trace--recipes (append fzfa-trace--recipes (list recipe))))

;;;; Commands

(defun fzfa-trace--define-command (name function)
  "Return a new symbol for the command NAME, which calls FUNCTION."
  (let ((symbol (make-symbol (concat "fzfa-" name))))
    (fset symbol (lambda () (interactive) (funcall function)))
    symbol))

(defun fzfa-trace--second-picker ()
  "Return the value of another picker, which is answered at once and not replayed."
  (let ((completing-read-function (lambda (&rest _) "second"))
        (this-command 'fzfa-trace--second-picker)
        (fzfa-sessions-exclude-commands '(fzfa-trace--second-picker)))
    (fzfa-completing-read :prompt "then: " :candidates '("second"))))

(defun fzfa-trace--renew (keys)
  "Return KEYS with new strings in their list, as a command makes for each call."
  (let ((list (plist-get keys :candidates)))
    (if (stringp (car-safe list)) (plist-put (copy-sequence keys) :candidates (mapcar #'copy-sequence list)) keys)))

(defun fzfa-trace--single-command (at)
  "Return a command that offers the source AT, and acts on the choice."
  (let* ((spec (nth at fzfa-trace--specs))
         (keys (append (cl-loop for (key value) on spec by #'cddr
                                unless (memq key '(:name :narrow :action)) append (list key value))
                       (and (plist-get spec :command) '(:skip-executable-check t))
                       (and (plist-get spec :command) (not (plist-get (nth at fzfa-trace--recipes) :places))
                            `(:resolve-paths nil ,@(unless (plist-get spec :category) '(:category fzfa-misc)))))))
    (fzfa-trace--define-command (plist-get spec :name)
                                (lambda ()
                                  (when-let* ((text (apply #'fzfa-completing-read :prompt fzfa-trace--base-prompt (fzfa-trace--renew keys))))
                                    (when (equal default-directory fzfa-trace--later-folder)
                                      (fzfa-trace--note-call at 'in-folder fzfa-trace--later-folder))
                                    (when (memq 'chained (plist-get (nth at fzfa-trace--recipes) :options))
                                      (fzfa-trace--note-call at 'chained (fzfa-trace--or-none (fzfa-trace--second-picker))))
                                    (funcall (or (plist-get spec :action) #'identity) text))))))

(defun fzfa-trace--merged-command (entries)
  "Return a command that offers the sources of ENTRIES."
  (fzfa-trace--define-command "merged" (lambda () (fzfa-multi-read entries :prompt fzfa-trace--base-prompt))))

(defun fzfa-trace--command (positions settings)
  "Return a command that offers the sources at POSITIONS, as SETTINGS say."
  (let ((entries (mapcar (lambda (at)
                           (if-let* ((key (plist-get (nth at fzfa-trace--specs) :narrow)))
                               (list (fzfa-trace--single-command at) :narrow key)
                             (fzfa-trace--single-command at)))
                         positions)))
    (cond ((length= entries 1) (car (ensure-list (car entries))))
          ((not (member "regrouped" settings)) (fzfa-trace--merged-command entries))
          (t (let ((outer (fzfa-trace--merged-command (cons (fzfa-trace--merged-command (take 2 entries)) (nthcdr 2 entries)))))
               (fzfa-trace--define-command "regrouped"
                                           (lambda ()
                                             (when-let* ((value (funcall outer)))
                                               (if (equal (fzfa-trace--second-picker) "second") value "skipped")))))))))

;;;; Histories

(defun fzfa-trace--take-remembered ()
  "Return what has been put before each history's entries since the last call."
  (mapcan (pcase-lambda ((and entry `(,at ,variable ,old)))
            (let ((tail (symbol-value variable)) new)
              (setf (nth 2 entry) (copy-sequence tail))
              (while (and tail (not (equal tail old)) (not (equal tail (seq-difference old new))))
                (push (fzfa-trace--bare (pop tail) at fzfa-trace--last-offered) new))
              (and new (list (list :source at :entries (fzfa-trace-candidates (nreverse new)))))))
          fzfa-trace--histories))

(provide 'fzfa-trace-chooser-sources)
;;; fzfa-trace-chooser-sources.el ends here
